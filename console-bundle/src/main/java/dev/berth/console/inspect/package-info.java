/** Commands that look at live memory and change none of it. */
@NullMarked
package dev.berth.console.inspect;

import org.jspecify.annotations.NullMarked;
