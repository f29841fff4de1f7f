/** The books: who holds how many bytes, under which limit. */
@NullMarked
package dev.berth.core.account;

import org.jspecify.annotations.NullMarked;
