/** Starts and stops Felix, with Gogo and the log built in. */
@NullMarked
package dev.berth.launcher.osgi;

import org.jspecify.annotations.NullMarked;
