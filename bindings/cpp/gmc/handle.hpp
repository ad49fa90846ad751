/** @file
 * The part of gmc.hpp that turns references into values and statuses into exceptions.
 */
#ifndef GMC_HANDLE_HPP
#define GMC_HANDLE_HPP

#include <gmc/arguments.hpp>
#include <gmc/gmc.h>

#include <exception>
#include <utility>

namespace gmc {

/** A call that failed. `what()` has the position, the cause and a caret under the place. */
struct Error : std::runtime_error {
    Error(gmc_status status_, const gmc_context *ctx)
        : std::runtime_error(ctx ? gmc_error_report(ctx) : gmc_status_string(status_)),
          status(status_), line(gmc_error_line(ctx)), column(gmc_error_column(ctx)) {}
    gmc_status status;
    size_t line, column;
};

namespace detail {

/** What a callback threw, on its way round the C code. */
inline thread_local std::exception_ptr pending;

inline void require(const gmc_context *ctx, gmc_status status) {
    if (pending)
        std::rethrow_exception(std::exchange(pending, nullptr));
    if (status != GMC_OK)
        throw Error(status, ctx);
}

template <class Work> bool shielded(Work work) noexcept {
    try {
        return !pending && work();
    } catch (...) {
        pending = std::current_exception();
        return false;
    }
}

template <class Function> void destroy(void *function) {
    delete static_cast<Function *>(function);
}

} // namespace detail

/** One reference to a C object, or none. */
template <class T, T *(*Ref)(T *), void (*Unref)(T *)> class Handle {
  public:
    Handle() = default;
    /** Takes a reference of its own to `borrowed`, an object of `ctx`. */
    Handle(gmc_context *ctx, T *borrowed) : context_(ctx), raw_(Ref(borrowed)) {}
    Handle(const Handle &other) : Handle(other.context_, other.raw_) {}
    Handle(Handle &&other) noexcept
        : context_(std::exchange(other.context_, nullptr)),
          raw_(std::exchange(other.raw_, nullptr)) {}
    Handle &operator=(Handle other) noexcept {
        std::swap(context_, other.context_);
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~Handle() { Unref(raw_); }

    T *get() const noexcept { return raw_; }

    /** Calls `function(get(), arguments..., &result)`, and gives the result as an `R`: a handle,
     * a string for a text, a number, or `void` if the function has none. Handles, strings and
     * contiguous ranges among the arguments are passed as pointers. */
    template <class R = void> R call(auto function, const auto &...arguments) const {
        if constexpr (std::is_void_v<R>) {
            detail::require(context_, function(raw_, detail::to_c(arguments)...));
        } else if constexpr (std::is_same_v<R, std::string>) {
            using Text = Handle<gmc_text, gmc_text_ref, gmc_text_unref>;
            Text text = call<Text>(function, arguments...);
            return {gmc_text_data(text.get()), gmc_text_size(text.get())};
        } else if constexpr (std::is_scalar_v<R>) {
            R result{};
            call(function, arguments..., &result);
            return result;
        } else {
            R result;
            result.context_ = context_;
            call(function, arguments..., &result.raw_);
            return result;
        }
    }

  protected:
    template <class U, U *(*)(U *), void (*)(U *)> friend class Handle;
    gmc_context *context_ = nullptr;
    T *raw_ = nullptr;
};

} // namespace gmc

#endif
