#ifndef TORNADO_DRIVER_WORDS_H
#define TORNADO_DRIVER_WORDS_H

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tornado::driver {

using Words = std::vector<std::string>;

void append(Words &words, const Words &more);
bool contains(std::string_view text, std::string_view part);
bool isOneOf(std::string_view word, std::initializer_list<std::string_view> choices);

/// Splits at `separator`, and leaves out empty pieces.
Words split(std::string_view text, char separator);

/// Splits at white space, with the quotes and backslashes of a response file.
Words splitQuoted(std::string_view text);

/// The inverse of `splitQuoted`.
std::string joinQuoted(const Words &words);

/// Replaces each `@file` by the words in it. One that cannot be read stays, as it does in gcc.
Words expandResponseFiles(const Words &words);

size_t editDistance(std::string_view from, std::string_view to);

/// The choice that takes the fewest edits to reach from `word`.
std::string nearestWord(std::string_view word, const Words &choices);

/// Empty when the variable is not set.
std::string environmentValue(const char *name);

} // namespace tornado::driver

#endif
