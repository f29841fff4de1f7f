/** Users' files: opening them, the limits on them, and writing them whole or not at all. */
@NullMarked
package dev.berth.trace.file;

import org.jspecify.annotations.NullMarked;
