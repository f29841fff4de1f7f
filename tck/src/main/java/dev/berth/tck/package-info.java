/** JUnit 5 suites for plugins. Extend the one for your kind of plugin, and say how to create it. */
@NullMarked
package dev.berth.tck;

import org.jspecify.annotations.NullMarked;
