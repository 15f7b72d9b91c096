// Filters the calls that leave WebAssembly, as seccomp filters system calls.
//
// A program can take over Python's memory, so nothing inside Python confines it. Its only way out
// is through the module's imports. Once the filter is on, just those listed here work, which
// leaves out sockets, processes, dynamic libraries and the whole bridge to JavaScript.

const [ENOSYS, ENOTTY, EAI_FAIL] = [52, 59, -4];

// These touch only Python's memory, the clock, and the file system of filesystem.mjs.
const ALLOWED = new Set(
  `_PyEM_TrampolineCall_JS _Py_CheckEmscriptenSignals_Helper
  emscripten_resize_heap emscripten_get_heap_max environ_get environ_sizes_get random_get
  clock_res_get clock_time_get emscripten_date_now emscripten_get_now
  _tzset_js _timegm_js _mktime_js _localtime_js _gmtime_js _mmap_js _munmap_js _msync_js
  fd_close fd_read fd_write fd_pread fd_pwrite fd_seek fd_sync fd_fdstat_get _try_fcntl64
  __syscall_openat __syscall_fcntl64 __syscall_dup __syscall_dup3 __syscall_faccessat
  __syscall_chdir __syscall_fchdir __syscall_getcwd __syscall_getdents64 __syscall_readlinkat
  __syscall_poll __syscall_stat64 __syscall_fstat64 __syscall_lstat64 __syscall_newfstatat
  __syscall_mkdirat __syscall_rmdir __syscall_unlinkat __syscall_renameat __syscall_ftruncate64`
    .split(/\s+/),
);
// ctypes needs these. They add to the function table, which restoring memory does not undo.
const STATEFUL = new Set([
  "_dlsym_js",
  "ffi_call_js",
  "ffi_closure_alloc_js",
  "ffi_closure_free_js",
  "ffi_prep_closure_loc_js",
]);
// These do nothing and return a constant, as in the native sandbox.
const RESULTS = {
  __syscall_chmod: 0,
  __syscall_fchmod: 0,
  __syscall_fchmodat2: 0,
  __syscall_fchown32: 0,
  __syscall_fchownat: 0,
  __syscall_utimensat: 0,
  __syscall_fdatasync: 0,
  __syscall_getuid32_js: 0,
  __syscall_umask_js: 0o022,
  __syscall_ioctl: -ENOTTY,
  _emscripten_system: -ENOSYS,
  getaddrinfo: EAI_FAIL,
  getnameinfo: EAI_FAIL,
};

export class ImportFilter {
  isEnabled = false;
  hasChangedState = false;

  /** Wrap Emscripten's module factory, so that the module's imports pass through this filter. */
  wrapFactory(createModule) {
    return (settings) => {
      const { instantiateWasm } = settings;
      settings.instantiateWasm = (imports, onSuccess) => {
        // In place, because dlsym() looks in the same object.
        for (const table of new Set([imports.env, imports.wasi_snapshot_preview1])) {
          for (const [name, value] of Object.entries(table)) table[name] = this.#wrap(name, value);
        }
        return instantiateWasm(imports, onSuccess);
      };
      return createModule(settings);
    };
  }

  #wrap(name, original) {
    if (WebAssembly.Suspending && original instanceof WebAssembly.Suspending) {
      return () => refuse(name);
    }
    if (typeof original !== "function" || ALLOWED.has(name)) return original;
    const wrapper = (...args) => {
      if (!this.isEnabled) return original(...args);
      if (!STATEFUL.has(name)) return refuse(name);
      this.hasChangedState = true;
      return original(...args);
    };
    return Object.assign(wrapper, original); // Emscripten reads `sig` and `stub`
  }
}

/** Return the result of a refused call. If it has no way to fail, end the worker. */
function refuse(name) {
  if (Object.hasOwn(RESULTS, name)) return RESULTS[name];
  if (name.startsWith("_maybe_")) return null; // Pyodide then makes the plain system call
  if (name.startsWith("__syscall_")) return -ENOSYS;
  throw new Error(`The sandbox does not allow ${name}`);
}
