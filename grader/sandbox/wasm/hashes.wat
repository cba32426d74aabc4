;; Makes WASI's Python hash text and tuples as a 64-bit Python does under PYTHONHASHSEED=0, so that
;; a set has one order on every back end. This library is linked in, and runs before Python starts.
(module
  (@dylink.0 (mem-info (table 2 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 2 funcref))
  (import "env" "__table_base" (global $slot i32))
  (import "GOT.mem" "PyTuple_Type" (global $tuple_type (mut i32)))
  (import "env" "PyHash_GetFuncDef" (func $text_hash_pointer (result i32)))
  (import "env" "PyObject_Hash" (func $hash (param i32) (result i32)))
  (import "env" "PyTuple_Size" (func $size (param i32) (result i32)))
  (import "env" "PyTuple_GetItem" (func $item (param i32 i32) (result i32)))
  (elem (global.get $slot) $hash_text $hash_tuple)

  (func (export "__wasm_call_ctors")
    (i32.store (call $text_hash_pointer) (global.get $slot))
    ;; `tp_hash` is the 16th word of a type.
    (i32.store offset=60 (global.get $tuple_type) (i32.add (global.get $slot) (i32.const 1))))

  ;; xxHash over the items. A hash of -1 means that an item raised an exception.
  (func $hash_tuple (param $tuple i32) (result i32)
    (local $sum i64) (local $lane i32) (local $index i32) (local $size i32)
    (local.set $sum (i64.const 2870177450012600261))
    (local.set $size (call $size (local.get $tuple)))
    (loop $next
      (if (i32.lt_s (local.get $index) (local.get $size))
        (then
          (local.set $lane (call $hash (call $item (local.get $tuple) (local.get $index))))
          (if (i32.eq (local.get $lane) (i32.const -1)) (then (return (i32.const -1))))
          (i64.mul (i64.extend_i32_s (local.get $lane)) (i64.const 14029467366897019727))
          (i64.rotl (i64.add (local.get $sum)) (i64.const 31))
          (local.set $sum (i64.mul (i64.const 11400714785074694791)))
          (local.set $index (i32.add (local.get $index) (i32.const 1)))
          (br $next))))
    (i32.xor (local.get $size) (i32.wrap_i64 (i64.const 2870177450013471926)))
    (local.set $lane (i32.add (i32.wrap_i64 (local.get $sum))))
    (select (i32.const -2) (local.get $lane) (i32.eq (local.get $lane) (i32.const -1))))

  ;; SipHash-1-3, with a key of 0.
  (func $hash_text (param $at i32) (param $size i32) (result i32)
    (local $a i64) (local $b i64) (local $c i64) (local $d i64) (local $word i64) (local $left i32)
    (local.set $a (i64.const 0x736f6d6570736575)) (local.set $b (i64.const 0x646f72616e646f6d))
    (local.set $c (i64.const 0x6c7967656e657261)) (local.set $d (i64.const 0x7465646279746573))
    (local.set $left (local.get $size))
    ;; A round for each 8 bytes, one for the rest with the size, and three to finish.
    (loop $round
      (local.set $word (i64.const 0))
      (if (i32.ge_s (local.get $left) (i32.const 0))
        (then (local.set $word (call $word (local.get $at) (local.get $left) (local.get $size)))))
      (if (i32.eq (i32.shr_s (local.get $left) (i32.const 3)) (i32.const -1))
        (then (local.set $c (i64.xor (local.get $c) (i64.const 0xff)))))
      (local.set $d (i64.xor (local.get $d) (local.get $word)))
      (call $mix (local.get $a) (local.get $b) (i64.const 13)) (local.set $b) (local.set $a)
      (call $mix (local.get $c) (local.get $d) (i64.const 16)) (local.set $d) (local.set $c)
      (local.set $a (i64.rotl (local.get $a) (i64.const 32)))
      (call $mix (local.get $c) (local.get $b) (i64.const 17)) (local.set $b) (local.set $c)
      (call $mix (local.get $a) (local.get $d) (i64.const 21)) (local.set $d) (local.set $a)
      (local.set $c (i64.rotl (local.get $c) (i64.const 32)))
      (local.set $a (i64.xor (local.get $a) (local.get $word)))
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (local.set $left (i32.sub (local.get $left) (i32.const 8)))
      (br_if $round (i32.ge_s (local.get $left) (i32.const -24))))
    (i32.wrap_i64
      (i64.xor (i64.xor (local.get $a) (local.get $b)) (i64.xor (local.get $c) (local.get $d)))))

  (func $mix (param $x i64) (param $y i64) (param $bits i64) (result i64 i64)
    (local.tee $x (i64.add (local.get $x) (local.get $y)))
    (i64.xor (local.get $x) (i64.rotl (local.get $y) (local.get $bits))))

  (func $word (param $at i32) (param $left i32) (param $size i32) (result i64)
    (if (i32.ge_u (local.get $left) (i32.const 8)) (then (return (i64.load (local.get $at)))))
    (i64.or
      (i64.shl (i64.extend_i32_u (local.get $size)) (i64.const 56))
      (i64.and
        (i64.load (local.get $at))
        (i64.sub
          (i64.shl (i64.const 1) (i64.extend_i32_u (i32.shl (local.get $left) (i32.const 3))))
          (i64.const 1))))))
