/** Runs commands and scripts for one user. */
@NullMarked
package dev.berth.launcher.session;

import org.jspecify.annotations.NullMarked;
