/** A Declarative Services bundle that keeps its data in a pool. */
@NullMarked
package dev.berth.example.consumer.osgi;

import org.jspecify.annotations.NullMarked;
