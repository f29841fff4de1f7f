/** Berth in Apache Spark's executors. */
@NullMarked
package dev.berth.spark;

import org.jspecify.annotations.NullMarked;
