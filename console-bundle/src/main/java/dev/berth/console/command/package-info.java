/** What every command shares: parsing, help, replies and exit statuses. */
@NullMarked
package dev.berth.console.command;

import org.jspecify.annotations.NullMarked;
