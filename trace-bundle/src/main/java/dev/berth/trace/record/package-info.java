/** Records a live pool as an allocation log. */
@NullMarked
package dev.berth.trace.record;

import org.jspecify.annotations.NullMarked;
