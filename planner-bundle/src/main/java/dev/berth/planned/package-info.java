/**
 * One block of memory for buffers whose lifetimes are known ahead, and models larger than that
 * block. Start at {@link MemoryPlan}.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.berth.planned;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
