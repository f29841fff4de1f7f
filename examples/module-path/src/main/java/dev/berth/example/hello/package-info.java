/** A plain program that uses Berth without a container. */
@NullMarked
package dev.berth.example.hello;

import org.jspecify.annotations.NullMarked;
