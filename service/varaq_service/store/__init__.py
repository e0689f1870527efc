"""All that knows Redis: keys, scripts, subscriptions and the private server."""
