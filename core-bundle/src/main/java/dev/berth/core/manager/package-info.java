/** The objects that applications hold, assembled from the packages below. */
@NullMarked
package dev.berth.core.manager;

import org.jspecify.annotations.NullMarked;
