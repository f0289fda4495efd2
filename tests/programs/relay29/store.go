package main

import (
	"context"
	"sync"

	"github.com/fiatjaf/eventstore/slicestore"
	"github.com/nbd-wtf/go-nostr"
)

// store makes the library's in-memory store fit for concurrent clients. It has no lock of its own,
// and its search skips the events dated exactly `since`, which NIP-01 includes.
type store struct {
	slicestore.SliceStore
	lock sync.Mutex
}

func (s *store) SaveEvent(ctx context.Context, event *nostr.Event) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.SliceStore.SaveEvent(ctx, event)
}

func (s *store) QueryEvents(ctx context.Context, filter nostr.Filter) (chan *nostr.Event, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	wider := filter
	if filter.Since != nil {
		earlier := *filter.Since - 1
		wider.Since = &earlier
	}
	found, err := s.SliceStore.QueryEvents(context.WithoutCancel(ctx), wider)
	if err != nil {
		return nil, err
	}
	results := make(chan *nostr.Event, s.MaxLimit)
	for event := range found {
		if filter.Matches(event) {
			results <- event
		}
	}
	close(results)
	return results, nil
}
