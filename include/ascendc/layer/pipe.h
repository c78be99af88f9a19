//===- pipe.h - TPipe, its queues and its buffers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_PIPE_H
#define ASC_ASCENDC_LAYER_PIPE_H

#include "../../asc/pipe.h"
#include "tensor.h"

namespace AscendC {

using asc::HardEvent;
using TEventID = int8_t;

/// What a queue's `mask` may point to. It tunes the vendor's bookkeeping.
struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  uint32_t bufferLen = 0;
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

template <TPosition Src, TPosition Dst, int32_t Depth, auto Mask = 0>
class TQueBind : public asc::TQueBind<Src, Dst, Depth> {
public:
  template <class T>
  ASC_BUILTIN LocalTensor<T> AllocTensor() const {
    return this->template alloc_tensor<PrimT<T>>();
  }

  template <class T>
  ASC_BUILTIN void AllocTensor(LocalTensor<T> &tensor) const {
    this->alloc_tensor(tensor);
  }

  template <class T>
  ASC_BUILTIN bool EnQue(const LocalTensor<T> &tensor) const {
    return this->enque(tensor);
  }

  template <TPosition From, TPosition To, class T>
  ASC_BUILTIN bool EnQue(const LocalTensor<T> &tensor) const {
    return this->enque(tensor, From, To);
  }

  template <class T>
  ASC_BUILTIN LocalTensor<T> DeQue() const {
    return this->template deque<PrimT<T>>();
  }

  template <class T>
  ASC_BUILTIN void DeQue(LocalTensor<T> &tensor) const {
    this->deque(tensor);
  }

  template <TPosition From, TPosition To, class T>
  ASC_BUILTIN LocalTensor<T> DeQue() const {
    return this->template deque<PrimT<T>>(From, To);
  }

  template <class T>
  ASC_BUILTIN void FreeTensor(const LocalTensor<T> &tensor) const {
    this->free_tensor(tensor);
  }

  ASC_BUILTIN void FreeAllEvent() const { this->free_all_event(); }
  ASC_BUILTIN bool VacantInQue() const { return this->vacant_in_que(); }
  ASC_BUILTIN bool HasTensorInQue() const { return this->has_tensor_in_que(); }
  ASC_BUILTIN bool HasIdleBuffer() const { return this->has_idle_buffer(); }

  ASC_BUILTIN int32_t GetTensorCountInQue() const {
    return static_cast<int32_t>(this->get_tensor_count_in_que());
  }
};

template <TPosition Position, int32_t Depth, auto Mask = 0>
class TQue : public TQueBind<asc::detail::getSourceOf(Position),
                             asc::detail::getTargetOf(Position), Depth, Mask> {
};

template <TPosition Position, int32_t Depth = 1, auto Mask = 0>
using TSCM = TQueBind<Position, TPosition::TSCM, Depth, Mask>;

template <TPosition Position = TPosition::LCM>
class TBuf : public asc::TBuf<Position> {
public:
  template <class T>
  ASC_BUILTIN LocalTensor<T> Get() const {
    return this->template get<PrimT<T>>();
  }

  template <class T>
  ASC_BUILTIN LocalTensor<T> Get(int64_t len) const {
    return this->template get<PrimT<T>>(len);
  }

  template <class T>
  ASC_BUILTIN LocalTensor<T> GetWithOffset(int64_t size,
                                           int64_t bufOffset) const {
    return this->template get_with_offset<PrimT<T>>(size, bufOffset);
  }

  // A buffer can stand in for a queue, but then it orders nothing.
  template <class T>
  ASC_BUILTIN LocalTensor<T> AllocTensor() const {
    return Get<T>();
  }

  template <class T>
  ASC_BUILTIN LocalTensor<T> DeQue() const {
    return Get<T>();
  }

  template <class T>
  void EnQue(const LocalTensor<T> &) const {}

  template <class T>
  void FreeTensor(const LocalTensor<T> &) const {}
};

namespace detail {

/// What a `TPipe` and a `TBufPool` have in common.
template <class Base>
class BufferSource : public Base {
public:
  template <class Queue>
  ASC_BUILTIN bool InitBuffer(Queue &que, int64_t num, int64_t len) {
    return this->init_buffer(que, num, len);
  }

  template <TPosition Position>
  ASC_BUILTIN bool InitBuffer(TBuf<Position> &buf, int64_t len) {
    return this->init_buffer(buf, len);
  }

  template <class Pool>
  ASC_BUILTIN bool InitBufPool(Pool &bufPool, int64_t len) {
    return this->init_buf_pool(bufPool, len);
  }

  template <class Pool, class Shared>
  ASC_BUILTIN bool InitBufPool(Pool &bufPool, int64_t len, Shared &shareBuf) {
    return this->init_buf_pool(bufPool, len, shareBuf);
  }

  ASC_BUILTIN void Reset() { this->reset(); }
};

} // namespace detail

template <TPosition Position, uint32_t Buffers = 4>
class TBufPool : public detail::BufferSource<asc::TBufPool<Position, Buffers>> {
};

class TPipe : public detail::BufferSource<asc::TPipe> {
public:
  ASC_BUILTIN void Init() { init(); }
  ASC_BUILTIN void Destroy() { destroy(); }

  template <HardEvent Event>
  ASC_BUILTIN TEventID AllocEventID() {
    return static_cast<TEventID>(alloc_event_id(Event));
  }

  template <HardEvent Event>
  ASC_BUILTIN void ReleaseEventID(int64_t id) {
    release_event_id(id, Event);
  }

  ASC_BUILTIN TEventID FetchEventID(HardEvent event) {
    return static_cast<TEventID>(fetch_event_id(event));
  }

  template <HardEvent Event>
  ASC_BUILTIN TEventID FetchEventID() {
    return FetchEventID(Event);
  }
};

} // namespace AscendC

ASC_BUILTIN AscendC::TPipe *GetTPipePtr() {
  return static_cast<AscendC::TPipe *>(asc::get_tpipe_ptr());
}

namespace AscendC {
using ::GetTPipePtr;
} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_PIPE_H
