//===- pipe.h - Buffers and queues sized at run time ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PIPE_H
#define ASC_PIPE_H

#include "core.h"
#include "tensor.h"

namespace asc {
namespace detail {

/// The buffer that an op returns as offset, bytes and allocation.
inline Buffer bufferOf(Token results, TPosition position) {
  return {result(results, 0), result(results, 1), result(results, 2), position};
}

} // namespace detail

/// Buffers that pass from the pipe that fills them to the pipe that reads them.
/// At most `Depth` are in the queue at once.
template <TPosition Src, TPosition Dst, int Depth>
class TQueBind {
  static constexpr TPosition kPosition = Src == TPosition::GM ? Dst : Src;

public:
  /// Takes a free buffer.
  template <class T>
  ASC_BUILTIN LocalTensor<T> alloc_tensor() const {
    return take<T>("alloc_tensor");
  }

  /// Takes a free buffer into `tensor`.
  template <class T>
  ASC_BUILTIN void alloc_tensor(LocalTensor<T> &tensor) const {
    tensor = take<T>("alloc_tensor");
  }

  /// Hands a filled buffer on. Always returns true.
  template <class T>
  ASC_BUILTIN bool enque(const LocalTensor<T> &tensor) const {
    detail::op("enque", handle, tensor.buffer.allocation);
    return true;
  }

  /// Takes the buffer that has been in the queue longest.
  template <class T>
  ASC_BUILTIN LocalTensor<T> deque() const {
    return take<T>("deque");
  }

  /// Takes the buffer that has been in the queue longest into `tensor`.
  template <class T>
  ASC_BUILTIN void deque(LocalTensor<T> &tensor) const {
    tensor = take<T>("deque");
  }

  /// Gives a buffer back.
  template <class T>
  ASC_BUILTIN void free_tensor(const LocalTensor<T> &tensor) const {
    detail::op("free_tensor", handle, tensor.buffer.allocation);
  }

  /// Waits for the flags of all freed buffers, which frees their event ids.
  ASC_BUILTIN void free_all_event() const {
    detail::op("free_all_event", handle);
  }

  ASC_BUILTIN int64_t get_tensor_count_in_que() const { return state(0); }
  ASC_BUILTIN bool has_tensor_in_que() const { return state(0) > 0; }
  /// Whether `enque` has room.
  ASC_BUILTIN bool vacant_in_que() const { return state(0) < Depth; }
  /// Whether `alloc_tensor` would succeed.
  ASC_BUILTIN bool has_idle_buffer() const { return state(1) > 0; }

private:
  friend class TPipe;

  template <class T>
  LocalTensor<T> take(const char *name) const {
    return LocalTensor<T>(
        detail::bufferOf(detail::op<detail::Token>(name, handle), kPosition));
  }

  int64_t state(int64_t index) const {
    return detail::result(detail::op<detail::Token>("queue_state", handle),
                          index);
  }

  int64_t handle = 0;
};

/// A queue from global memory to the vector unit (`VECIN`) or back (`VECOUT`).
template <TPosition Position, int Depth = 1>
class TQue
    : public TQueBind<Position == TPosition::VECIN ? TPosition::GM : Position,
                      Position == TPosition::VECOUT ? TPosition::GM : Position,
                      Depth> {};

/// One buffer, with no synchronisation. Every `get` views the same bytes.
template <TPosition Position = TPosition::VECCALC>
class TBuf {
public:
  /// The whole buffer.
  template <class T>
  ASC_BUILTIN LocalTensor<T> get() const {
    return view<T>(0, buffer.bytes);
  }

  /// The first `count` elements.
  template <class T>
  ASC_BUILTIN LocalTensor<T> get(int64_t count) const {
    return view<T>(0, detail::bytesOf<T>(count));
  }

  /// `count` elements, `byte_offset` bytes into the buffer.
  template <class T>
  ASC_BUILTIN LocalTensor<T> get_with_offset(int64_t count,
                                             int64_t byte_offset) const {
    return view<T>(byte_offset, detail::bytesOf<T>(count));
  }

private:
  friend class TPipe;

  template <class T>
  LocalTensor<T> view(int64_t offset, int64_t bytes) const {
    return LocalTensor<T>(detail::Buffer{buffer.offset + offset, bytes,
                                         buffer.allocation, Position});
  }

  detail::Buffer buffer = {asc_abi::kNoOffset, 0, 0, Position};
};

/// Hands out local memory and event ids. A kernel has one at a time.
class TPipe {
public:
  ASC_BUILTIN TPipe() { init(); }
  TPipe(const TPipe &) = delete;
  TPipe &operator=(const TPipe &) = delete;
  ~TPipe() { detail::op("destroy_pipe"); }

  /// Starts afresh after `destroy`, and does what `init_soc_state` does.
  ASC_BUILTIN void init() {
    init_soc_state();
    detail::registers.pipe = this;
    detail::op("init_pipe", detail::op<int64_t>("automatic_bytes"));
  }

  /// Ends the pipe early, so that another can be made.
  ASC_BUILTIN void destroy() { detail::op("destroy_pipe"); }

  /// Takes back every buffer and event id.
  ASC_BUILTIN void reset() { detail::op("reset_pipe"); }

  /// Gives `que` `num` buffers of `len` bytes, rounded up to 32.
  template <TPosition Src, TPosition Dst, int Depth>
  ASC_BUILTIN bool init_buffer(TQueBind<Src, Dst, Depth> &que, int64_t num,
                               int64_t len) {
    que.handle = detail::op<int64_t>(
        "init_queue", num, len, detail::attr("source", Src),
        detail::attr("target", Dst), detail::attr("depth", Depth),
        detail::variableName());
    return true;
  }

  /// Gives `buf` `len` bytes, rounded up to 32.
  template <TPosition Position>
  ASC_BUILTIN bool init_buffer(TBuf<Position> &buf, int64_t len) {
    buf.buffer = detail::bufferOf(
        detail::op<detail::Token>("init_buffer", len,
                                  detail::attr("position", Position),
                                  detail::variableName()),
        Position);
    return true;
  }

  /// Takes the lowest free id of `event`.
  ASC_BUILTIN int32_t alloc_event_id(HardEvent event = HardEvent::V_S) {
    return eventId("alloc_event_id", event);
  }

  /// The lowest free id of `event`, which stays free.
  ASC_BUILTIN int32_t fetch_event_id(HardEvent event = HardEvent::V_S) {
    return eventId("fetch_event_id", event);
  }

  /// Gives back an id from `alloc_event_id`.
  ASC_BUILTIN void release_event_id(int64_t id,
                                    HardEvent event = HardEvent::V_S) {
    detail::op("release_event_id", id, detail::attr("event", event));
  }

private:
  static int32_t eventId(const char *name, HardEvent event) {
    return static_cast<int32_t>(
        detail::op<int64_t>(name, detail::attr("event", event)));
  }
};

/// The kernel's `TPipe`, or null before it has one.
ASC_BUILTIN TPipe *get_tpipe_ptr() { return detail::registers.pipe; }

} // namespace asc

#endif // ASC_PIPE_H
