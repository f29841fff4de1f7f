/** Reads scripts and configuration files as editors save them. */
@NullMarked
package dev.berth.launcher.text;

import org.jspecify.annotations.NullMarked;
