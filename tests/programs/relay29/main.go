// A NIP-29 relay for the test suite: the relay29 library on loopback, storing in memory.
//
// Usage: relay29 PORT
package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/fiatjaf/khatru/policies"
	"github.com/fiatjaf/relay29"
	"github.com/fiatjaf/relay29/khatru29"
	"github.com/nbd-wtf/go-nostr"
	"github.com/nbd-wtf/go-nostr/nip29"
)

func main() {
	address := "127.0.0.1:" + os.Args[1]
	events := &store{}
	if err := events.Init(); err != nil {
		log.Fatal(err)
	}
	admin := &nip29.Role{Name: "admin"}
	relay, groups := khatru29.Init(relay29.Options{
		Domain:                  address,
		DB:                      events,
		SecretKey:               nostr.GeneratePrivateKey(),
		DefaultRoles:            []*nip29.Role{admin},
		GroupCreatorDefaultRole: admin,
	})
	groups.AllowAction = func(_ context.Context, _ nip29.Group, role *nip29.Role, _ relay29.Action) bool {
		return role == admin
	}
	relay.RejectEvent = append(relay.RejectEvent, policies.PreventTimestampsInThePast(15*time.Minute))
	log.Fatal(http.ListenAndServe(address, relay))
}
