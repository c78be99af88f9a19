// Host code of the usual kind: it includes the header but defines no kernel.

#include <asc_builtins.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

std::vector<std::string> byFrequency(const std::vector<std::string> &words) {
  std::map<std::string, int> counts;
  for (const std::string &word : words)
    ++counts[word];
  std::vector<std::string> sorted = words;
  std::sort(sorted.begin(), sorted.end(), [&](const auto &a, const auto &b) {
    return counts[a] > counts[b];
  });
  return sorted;
}
