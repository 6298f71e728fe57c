//go:build amd64 || arm64

package cl

import (
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"unsafe"
)

// signalLock keeps one caller from saving the handlers that a driver installed for another.
var signalLock sync.Mutex

// keepSignals runs f and then puts Go's signal handlers back.
//
// Drivers install their own when they load, make a context or compile. Left in
// place, those swallow signals or turn a recoverable fault into a crash.
func keepSignals(f func()) {
	signalLock.Lock()
	defer signalLock.Unlock()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	const sigsetBytes, sigIgnore = 8, 1
	var actions [32][4]uintptr // the kernel's struct sigaction, by signal
	var stack [3]uintptr       // stack_t
	// These calls fail only for SIGKILL and SIGSTOP, which no driver can take either.
	for sig := 1; sig < len(actions); sig++ {
		_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(sig), 0, uintptr(unsafe.Pointer(&actions[sig])), sigsetBytes, 0, 0)
	}
	_, _, _ = syscall.RawSyscall(syscall.SYS_SIGALTSTACK, 0, uintptr(unsafe.Pointer(&stack)), 0)
	f()
	for sig := 1; sig < len(actions); sig++ {
		// What os/signal has done in the meantime stands.
		var now [4]uintptr
		_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(sig), 0, uintptr(unsafe.Pointer(&now)), sigsetBytes, 0, 0)
		if goHandler := actions[syscall.SIGSEGV][0]; now[0] != goHandler && (now[0] != sigIgnore || !signal.Ignored(syscall.Signal(sig))) {
			_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(&actions[sig])), 0, sigsetBytes, 0, 0)
		}
	}
	_, _, _ = syscall.RawSyscall(syscall.SYS_SIGALTSTACK, uintptr(unsafe.Pointer(&stack)), 0, 0)
}
