/** A Spark job that works in Berth's buffers. */
@NullMarked
package dev.berth.example.spark;

import org.jspecify.annotations.NullMarked;
