// Package statedir owns what is in state_dir: the lock, the state file and the status socket.
package statedir

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
)

// Lock makes the folder if it is missing, and claims it until the result is closed or the
// process ends (G11). The lock is on the folder itself, so no file can be lost or left behind.
func Lock(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("state_dir: %w", err)
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil, fmt.Errorf("state_dir: %w", err)
	}
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		folder.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, fmt.Errorf("state_dir: another controller is running in %s", dir)
		}
		return nil, fmt.Errorf("state_dir: cannot lock %s: %w", dir, err)
	}
	return folder, nil
}
