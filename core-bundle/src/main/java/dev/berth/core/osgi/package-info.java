/** Runs the manager in an OSGi container: plugins and pool settings come in, services go out. */
@NullMarked
package dev.berth.core.osgi;

import org.jspecify.annotations.NullMarked;
