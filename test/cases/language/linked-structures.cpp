// Kernels read lists, trees and the standard's linked containers, and see what the host changes.
// flags: -std=c++17
#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

struct Node {
  int key;
  std::unique_ptr<Node> left, right;
};

static void insert(std::unique_ptr<Node> &node, int key) {
  if (!node)
    node.reset(new Node{key, nullptr, nullptr});
  else
    insert(key < node->key ? node->left : node->right, key);
}

static long sumBelow(const Node *node, int limit) {
  if (!node)
    return 0;
  long sum = sumBelow(node->left.get(), limit);
  return node->key < limit ? sum + node->key + sumBelow(node->right.get(), limit) : sum;
}

static int countWithStack(const Node *root, int divisor) {
  const Node *stack[64];
  int top = 0, count = 0;
  for (stack[top++] = root; top > 0;) {
    const Node *node = stack[--top];
    count += node->key % divisor == 0;
    if (node->left)
      stack[top++] = node->left.get();
    if (node->right)
      stack[top++] = node->right.get();
  }
  return count;
}

static void print(const std::vector<long> &values) {
  unsigned long hash = 0;
  for (long value : values)
    hash = hash * 31 + value;
  std::printf("%lu\n", hash);
}

int main() {
  const int n = 500;
  std::unique_ptr<Node> root;
  std::map<int, std::vector<int>> lists;
  std::set<int> squares;
  std::list<long> chain;
  std::deque<int> queue;
  std::vector<std::string> words;
  std::vector<long> out(n);
  for (int round = 0; round < 3; round++) {
    for (int k = 0; k < 200; k++) {
      insert(root, (k * 7919 + round * 31) % 1009);
      lists[k * 3 % 50].push_back(k + round);
      squares.insert(k * k + round);
      chain.push_front(k - round);
      queue.push_back(k * round);
      words.push_back(std::string(k % 40, char('a' + k % 7)));
    }
#pragma tornado parallel
    for (int i = 0; i < n; i++)
      out[i] = sumBelow(root.get(), 2 * i) + countWithStack(root.get(), 1 + i % 9);
    print(out);
#pragma tornado parallel
    for (int i = 0; i < n; i++) {
      auto found = lists.find(i % 70);
      out[i] = *squares.lower_bound(i * 11);
      auto above = squares.upper_bound(i * 80);
      for (auto at = above; at != squares.end(); ++at)
        out[i] += *at % 7;
      out[i] += *std::prev(above) + lists.rbegin()->first;
      if (found != lists.end())
        for (int value : found->second)
          out[i] += value;
    }
    print(out);
#pragma tornado parallel
    for (int i = 0; i < n; i++) {
      long sum = queue[i % queue.size()];
      for (long value : chain)
        sum += value > i ? value : 1;
      for (char letter : words[sum % words.size()])
        sum += letter;
      out[i] = sum;
    }
    print(out);
  }
}
