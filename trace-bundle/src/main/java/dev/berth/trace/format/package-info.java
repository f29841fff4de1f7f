/** The formats of traces and lifetimes, and the conversions between them. */
@NullMarked
package dev.berth.trace.format;

import org.jspecify.annotations.NullMarked;
