// A flag makes gcc evaluate a call's arguments before its object, so the host has to run the loop.
// expect: any
// fallback: compilers-differ
// flags: -std=c++17 -fno-strong-eval-order
#include "order-settled.cpp"
