/**
 * JUnit 5 suites for plugins. Extend the one for your kind of plugin, and say how to create it.
 * Later releases may add checks; what is promised is the methods that a subclass implements or
 * calls.
 */
@NullMarked
package dev.berth.tck;

import org.jspecify.annotations.NullMarked;
