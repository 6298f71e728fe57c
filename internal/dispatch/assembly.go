//go:build amd64 && !purego

package dispatch

import "golang.org/x/sys/cpu"

// Assembly reports whether the CPU can run the generated assembly.
var Assembly = cpu.X86.HasAVX2 && cpu.X86.HasFMA
