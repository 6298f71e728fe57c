package opencl

import (
	"errors"
	"runtime"
	"sync"
)

// A handle guards one of the driver's objects, so that closing it while another goroutine uses it is safe.
type handle struct {
	release func() error

	mu       sync.Mutex
	users    int
	closed   bool // by its owner
	released bool // or about to be, when the last user leaves
}

// acquire keeps the object alive until the matching call of leave.
func (h *handle) acquire() error {
	if h == nil {
		return ErrClosed
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.released {
		return ErrClosed
	}
	h.users++
	return nil
}

func (h *handle) leave() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.users--; h.users == 0 && h.released {
		return h.release()
	}
	return nil
}

// close is the owner's Close. It succeeds once, also after the device has taken the object along.
func (h *handle) close() error {
	if h == nil {
		return ErrClosed
	}
	h.mu.Lock()
	again := h.closed
	h.closed = true
	h.mu.Unlock()
	if again {
		return ErrAlreadyClosed
	}
	return h.abandon()
}

func (h *handle) abandon() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.released {
		return nil
	}
	if h.released = true; h.users > 0 {
		return nil
	}
	return h.release()
}

// A lease is the handles that one call has acquired, and the Go memory that it has lent to the driver.
type lease struct {
	handles []*handle
	pinner  runtime.Pinner
}

func (l *lease) add(h *handle) error {
	err := h.acquire()
	if err == nil {
		l.handles = append(l.handles, h)
	}
	return err
}

// end leaves them all, and joins any error to *err.
func (l *lease) end(err *error) {
	l.pinner.Unpin()
	for _, h := range l.handles {
		if failure := h.leave(); failure != nil {
			*err = errors.Join(*err, failure)
		}
	}
}
