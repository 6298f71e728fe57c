package conformance

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/isomath/isomath/opencl"
)

// ReportVersion is the version of the JSON form of a [Report]. Fields may be added within a version.
const ReportVersion = 1

// A Report is the outcome of [Run].
type Report struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Pass says that every result passed.
	Pass    bool     `json:"pass"`
	Seed    uint64   `json:"seed"`
	Samples int      `json:"samples"`
	Host    Host     `json:"host"`
	Devices []Device `json:"devices"`
	Results []Result `json:"results"`
	Sweeps  []Sweep  `json:"sweeps,omitempty"`
}

// Host describes the program that made a report.
type Host struct {
	Go   string `json:"go"`
	OS   string `json:"os"`
	Arch string `json:"arch"`
	// Assembly is the instruction set that the scalar and slice forms used, or "" if they ran the portable code.
	Assembly string `json:"assembly"`
}

// A Device is an OpenCL device and its name in the results.
type Device struct {
	Backend string `json:"backend"`
	opencl.Info
}

// A Result covers one function, in one type, on one back end.
// Arguments are written as isomath eval reads them.
type Result struct {
	Function string `json:"function"`
	// Type is "f32" or "f64": the type of the result, or of its parts.
	Type string `json:"type"`
	// Backend is "go" for the portable code, "scalar" or "slice" for the public forms, or a [Device]'s.
	Backend string `json:"backend"`
	Pass    bool   `json:"pass"`
	// Error says why the back end could not run.
	Error string `json:"error,omitempty"`

	Bound string `json:"bound"`
	// Points is the number of reference points, and BeyondBound of those at which the bound is broken.
	Points      int `json:"points"`
	BeyondBound int `json:"beyondBound"`
	// MaxULP is the largest error, in norm for a complex result. A wrong special value makes it math.MaxFloat64.
	MaxULP float64 `json:"maxULP"`
	// MaxComponentULP is the largest error of one part of a complex result, where that is bounded.
	MaxComponentULP float64 `json:"maxComponentULP,omitempty"`
	// WorstArg is the point that uses most of its bound.
	WorstArg string `json:"worstArg"`

	// Compared is the number of results compared with the portable code's, and Mismatches of those whose bits differ.
	Compared      int64  `json:"compared"`
	Mismatches    int64  `json:"mismatches"`
	FirstMismatch string `json:"firstMismatch,omitempty"`
}

// Save writes the report as JSON. The file is replaced whole or not at all.
func (r *Report) Save(path string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".report-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(append(text, '\n'))
	if err = errors.Join(err, temp.Close(), os.Chmod(temp.Name(), 0o644)); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}
