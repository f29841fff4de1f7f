/** Publishes the strategies as OSGi services. */
@NullMarked
package dev.berth.pools.osgi;

import org.jspecify.annotations.NullMarked;
