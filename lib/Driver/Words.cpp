#include "tornado/Driver/Words.h"

#include "tornado/Driver/Files.h"
#include "tornado/Driver/Messages.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <numeric>

namespace tornado::driver {

void append(Words &words, const Words &more) {
  words.insert(words.end(), more.begin(), more.end());
}

bool contains(std::string_view text, std::string_view part) {
  return findBytes(text, part) != std::string_view::npos;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

Words split(std::string_view text, char separator) {
  Words pieces;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    if (end > start)
      pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

Words splitQuoted(std::string_view text) {
  Words words;
  bool inWord = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!quote && std::isspace(static_cast<unsigned char>(c))) {
      inWord = false;
      continue;
    }
    if (!inWord)
      words.emplace_back();
    inWord = true;
    if (c == '\\' && i + 1 < text.size())
      words.back() += text[++i];
    else if (quote && c == quote)
      quote = 0;
    else if (!quote && (c == '"' || c == '\''))
      quote = c;
    else
      words.back() += c;
  }
  return words;
}

std::string joinQuoted(const Words &words) {
  std::string text;
  for (const std::string &word : words) {
    text += '"';
    for (const char c : word) {
      if (c == '"' || c == '\\')
        text += '\\';
      text += c;
    }
    text += "\"\n";
  }
  return text;
}

static void expandInto(Words &expanded, const Words &words, int depth, int &filesRead) {
  constexpr int deepestNesting = 32, mostFiles = 10000;
  for (const std::string &word : words) {
    const auto text = word.starts_with('@') ? tryReadFile(word.substr(1)) : std::nullopt;
    if (!text)
      expanded.push_back(word);
    else if (depth == deepestNesting)
      throw Error("the response file '" + word.substr(1) + "' includes itself");
    else if (++filesRead > mostFiles)
      throw Error("a command may name at most " + std::to_string(mostFiles) +
                  " response files, with those that they name");
    else
      expandInto(expanded, splitQuoted(*text), depth + 1, filesRead);
  }
}

Words expandResponseFiles(const Words &words) {
  Words expanded;
  int filesRead = 0;
  expandInto(expanded, words, 0, filesRead);
  return expanded;
}

size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (c != to[j - 1]);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string nearestWord(std::string_view word, const Words &choices) {
  return *std::min_element(choices.begin(), choices.end(), [&](const auto &a, const auto &b) {
    return editDistance(word, a) < editDistance(word, b);
  });
}

std::string environmentValue(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

} // namespace tornado::driver
