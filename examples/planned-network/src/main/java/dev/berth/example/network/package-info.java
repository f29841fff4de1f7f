/** A small network that runs from a memory plan, resident or streamed. */
@NullMarked
package dev.berth.example.network;

import org.jspecify.annotations.NullMarked;
