const homes = new Map<string | null, () => Promise<unknown>>([
  ['hot-seat', () => import('./hot-seat.js')],
  ['worker', () => import('./worker.js')],
  ['online', () => import('./online.js')],
  ['film', () => import('./film.js')],
]);

const home = homes.get(new URLSearchParams(location.search).get('home'));
void (home ? home() : import('./page.js'));
