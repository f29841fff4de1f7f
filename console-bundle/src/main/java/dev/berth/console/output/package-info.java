/** Tables, JSON and progress bars. */
@NullMarked
package dev.berth.console.output;

import org.jspecify.annotations.NullMarked;
