/** Recording as OSGi components. */
@NullMarked
package dev.berth.trace.osgi;

import org.jspecify.annotations.NullMarked;
