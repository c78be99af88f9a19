constexpr int kDigit = 1;
