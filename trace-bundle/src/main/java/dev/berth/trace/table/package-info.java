/** CSV tables as people and spreadsheets save them. */
@NullMarked
package dev.berth.trace.table;

import org.jspecify.annotations.NullMarked;
