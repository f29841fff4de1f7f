/** Berth and its peers behind one interface, each set up as its own documentation advises. */
@NullMarked
package dev.berth.benchmarks.subject;

import org.jspecify.annotations.NullMarked;
