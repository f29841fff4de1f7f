/** What operators, tools and tests call: {@link Admin}, and managers over chosen plugins. */
@Export
@NullMarked
@Version("1.0.0")
package dev.berth.admin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
