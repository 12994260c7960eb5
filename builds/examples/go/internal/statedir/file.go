package statedir

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"
)

const (
	stateName    = "state.json"
	writePause   = 100 * time.Millisecond
	flushTimeout = 700 * time.Millisecond
)

// ReadState returns the state file, or nil if there is none to read.
func ReadState(dir string) []byte {
	data, err := os.ReadFile(filepath.Join(dir, stateName))
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			log.Printf("cannot read the state file: %v", err)
		}
		return nil
	}
	return data
}

// Writer writes the state file in the background, so that a slow or failing disk never holds
// up the heating (G12).
type Writer struct {
	path          string
	pending       atomic.Pointer[[]byte]
	failing       bool
	closing, done chan struct{}
}

// NewWriter starts a writer for the state file in dir.
func NewWriter(dir string) *Writer {
	w := &Writer{path: filepath.Join(dir, stateName), closing: make(chan struct{}), done: make(chan struct{})}
	go w.run()
	return w
}

// Save has data written soon, in place of anything that is still waiting.
func (w *Writer) Save(data []byte) { w.pending.Store(&data) }

// Close writes what is waiting, unless that takes too long.
func (w *Writer) Close() {
	close(w.closing)
	select {
	case <-w.done:
	case <-time.After(flushTimeout):
	}
}

func (w *Writer) run() {
	defer close(w.done)
	for {
		select {
		case <-time.After(writePause):
			w.flush()
		case <-w.closing:
			w.flush()
			return
		}
	}
}

func (w *Writer) flush() {
	data := w.pending.Load()
	if data == nil {
		return
	}
	err := replace(w.path, *data)
	if err == nil {
		w.pending.CompareAndSwap(data, nil)
	} else if !w.failing {
		log.Printf("cannot write %s, will keep trying: %v", stateName, err)
	}
	w.failing = err != nil
}

// replace swaps in a file's new contents in one step (G9).
func replace(path string, data []byte) error {
	temporary := path + ".new"
	if err := os.RemoveAll(temporary); err != nil {
		return err
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
