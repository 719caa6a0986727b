import { actorOf, type Identity } from '../../domain/access.js';
import type { Author } from '../memory/revisions.js';

/** What a checkout shows is the repository's word, whoever reports it, so a later scan may overturn it. */
export function repositoryAuthor(reporter: Identity, reason: string): Author {
  return { actor: actorOf(reporter), sourceType: 'repository', reason };
}
