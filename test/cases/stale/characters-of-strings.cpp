// A string whose characters a loop changes is current for each of its members and for streams.
#include <iostream>
#include <sstream>
#include <string>

static void shift(std::string &text) {
  char *letters = text.data();
  int n = int(text.size());
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    letters[i] = char('a' + (letters[i] - 'a' + i + 1) % 26);
}

int main() {
  std::string text(5000, 'a'), other, small = "abc";
  std::ostringstream all;
  for (int round = 0; round < 12; round++) {
    shift(text);
    shift(small);
    switch (round % 6) {
    case 0: other = text; break;
    case 1: text += small; break;
    case 2: text.swap(other); break;
    case 3: all << text.substr(4000, 9) + small; break;
    case 4: std::cout << text.find("xy") << ' ' << (text < other) << '\n'; break;
    default: other = std::move(text), text = other + "tail" + other;
    }
    std::cout << small << ' ' << other.substr(0, 12) << '\n';
  }
  std::istringstream words("first second");
  shift(text);
  words >> text;
  shift(text);
  std::cout << all.str() << ' ' << text << '\n';
}
