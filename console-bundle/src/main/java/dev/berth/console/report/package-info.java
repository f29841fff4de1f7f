/** Self-contained HTML pages. Text and tables are written here; a script draws the pictures. */
@NullMarked
package dev.berth.console.report;

import org.jspecify.annotations.NullMarked;
