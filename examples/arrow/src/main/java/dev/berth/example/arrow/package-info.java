/** Arrow record batches on Berth's memory. */
@NullMarked
package dev.berth.example.arrow;

import org.jspecify.annotations.NullMarked;
