// Strings of every length hash on the device as on the host, so a map of them can be searched.
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

int main() {
  const int n = 90;
  std::unordered_map<std::string, int> numbers;
  std::vector<std::string> words;
  for (int i = 0; i < n; i++) {
    words.push_back(i ? words.back() + char(i * 37 % 255 + 1) : "");
    if (i % 3)
      numbers[words.back()] = i * i;
  }
  std::vector<int> found(n);
  std::vector<std::size_t> hashes(n);
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    const auto entry = numbers.find(words[i]);
    found[i] = entry == numbers.end() ? -1 : entry->second;
    hashes[i] = std::hash<std::string>()(words[i]);
  }
  for (int i = 0; i < n; i++)
    std::printf("%d %zu\n", found[i], hashes[i]);
}
