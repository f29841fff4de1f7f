/** Registers the backend in an OSGi container. */
@NullMarked
package dev.berth.example.rpcmem.osgi;

import org.jspecify.annotations.NullMarked;
