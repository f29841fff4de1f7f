/** The list of commands, with help and completion for them. */
@NullMarked
package dev.berth.console.catalog;

import org.jspecify.annotations.NullMarked;
