/** The jcstress tests: two threads, one buffer or cache, and every outcome judged. */
@NullMarked
package dev.berth.stress.race;

import org.jspecify.annotations.NullMarked;
