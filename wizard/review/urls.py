from django.urls import path

from wizard.review import kept_text, old_approvals, queue, submitting, views
from wizard.review.together.views import approve_imported

urlpatterns = [
    path("", queue.queue, name="queue"),
    path("old-approvals/", old_approvals.old_approvals, name="old-approvals"),
    path("may-be-kept/", kept_text.may_be_kept, name="may-be-kept"),
    path("<int:pk>/", views.review, name="review"),
    path("<int:pk>/next/", queue.next_in_queue, name="next-in-queue"),
    path("imported/", approve_imported, name="approve-imported"),
    path("submit/<int:pk>/", submitting.submit, name="submit"),
]
