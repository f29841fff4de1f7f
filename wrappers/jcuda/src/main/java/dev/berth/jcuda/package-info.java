/** Converts between Berth's plain addresses and JCuda's objects. */
@Export
@NullMarked
@Version("1.0.0")
package dev.berth.jcuda;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
