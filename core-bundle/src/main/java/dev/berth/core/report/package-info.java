/** What the core tells the outside: log lines, call sites and flight recorder events. */
@NullMarked
package dev.berth.core.report;

import org.jspecify.annotations.NullMarked;
