/** Streams and their fences, which outlive the generation that they began on. */
@NullMarked
package dev.berth.core.stream;

import org.jspecify.annotations.NullMarked;
