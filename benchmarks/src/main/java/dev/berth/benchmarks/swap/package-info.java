/** How fast a device is replaced, and what other threads feel of it. */
@NullMarked
package dev.berth.benchmarks.swap;

import org.jspecify.annotations.NullMarked;
