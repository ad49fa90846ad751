/** @file
 * The part of gmc.hpp that turns strings, ranges and handles into the arguments of C functions.
 */
#ifndef GMC_ARGUMENTS_HPP
#define GMC_ARGUMENTS_HPP

#include <functional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gmc {
namespace detail {

/** A copy with a NUL at its end. One inside would cut it short unnoticed. */
inline std::string terminated(std::string_view text) {
    if (text.contains('\0'))
        throw std::invalid_argument("a string has a NUL in it");
    return std::string(text);
}

struct CString {
    std::string text;
    bool is_null = false;

    operator const char *() const { return is_null ? nullptr : text.c_str(); }
};

inline CString or_null(std::string_view text) {
    return {terminated(text), text.empty()};
}

/** What C takes for `value`. It lasts as long as both `value` and the result. */
template <class T> auto to_c(const T &value) {
    if constexpr (std::is_class_v<T> && std::convertible_to<T, std::string_view>)
        return CString{terminated(value)};
    else if constexpr (requires { value.get(); })
        return value.get();
    else if constexpr (requires { value.data(); })
        return value.data();
    else
        return value;
}

template <std::ranges::range Items, class Project> auto mapped(Items &&items, Project project) {
    return items | std::views::transform(project) | std::ranges::to<std::vector>();
}

} // namespace detail

/** A parameter that takes a list in braces or any contiguous range, without a copy. */
template <class T> struct Span : std::span<const T> {
    Span() = default;
    Span(std::initializer_list<T> items) : std::span<const T>(items.begin(), items.size()) {}
    template <std::convertible_to<std::span<const T>> Items>
    Span(Items &&items) : std::span<const T>(items) {}
};

/** A parameter that takes a list in braces or any range of strings. */
class Names {
  public:
    Names(std::initializer_list<std::string_view> names) : Names(std::span(names)) {}
    template <std::ranges::input_range Items>
        requires std::convertible_to<std::ranges::range_reference_t<Items>, std::string_view>
    Names(Items &&names) {
        for (auto &&name : names)
            copies_.push_back(detail::terminated(name));
        pointers_ = detail::mapped(copies_, [](const std::string &name) { return name.c_str(); });
    }
    Names(const Names &) = delete;
    Names &operator=(const Names &) = delete;

    const char *const *data() const { return pointers_.data(); }
    size_t size() const { return pointers_.size(); }

  private:
    std::vector<std::string> copies_;
    std::vector<const char *> pointers_;
};

} // namespace gmc

#endif
