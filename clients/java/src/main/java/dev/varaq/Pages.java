package dev.varaq;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** The items of a listing, with each page fetched when it is needed. */
final class Pages<P, T> implements Iterator<T> {
  private final Function<String, P> fetch;
  private final Function<P, List<T>> itemsOf;
  private final Function<P, String> nextTokenOf;
  private Iterator<T> items = Collections.emptyIterator();
  private String token;
  private boolean isLastPage;

  Pages(
      String firstToken,
      Function<String, P> fetch,
      Function<P, List<T>> itemsOf,
      Function<P, String> nextTokenOf) {
    this.token = firstToken;
    this.fetch = fetch;
    this.itemsOf = itemsOf;
    this.nextTokenOf = nextTokenOf;
  }

  @Override
  public boolean hasNext() {
    while (!items.hasNext() && !isLastPage) {
      P page = fetch.apply(token);
      items = itemsOf.apply(page).iterator();
      token = nextTokenOf.apply(page);
      isLastPage = token.isEmpty();
    }
    return items.hasNext();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return items.next();
  }
}
